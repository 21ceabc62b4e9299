// What a person has chosen for this device. A browser may deny storage, and it then lasts for the visit.

const KEY = "mq-live";

export const preferences = { lang: "", asking: "matters", sound: true, tips: true, welcomed: false };

try {
  Object.assign(preferences, JSON.parse(localStorage.getItem(KEY) ?? "{}"));
} catch {}

/** @param {Partial<typeof preferences>} choices */
export function prefer(choices) {
  Object.assign(preferences, choices);
  try {
    localStorage.setItem(KEY, JSON.stringify(preferences));
  } catch {}
}
