"""How things look: colours, sizes, language, drawing and motion. All are values that are handed down."""
