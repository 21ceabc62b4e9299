"""Pages and parts of pages that need no JavaScript, drawn with the style sheets of the components."""
