"""Traditional Chinese, as written in Taiwan. The translation is model-written."""

LOCALES = ("zh_tw", "zh_hk", "zh_mo", "zh_hant")
