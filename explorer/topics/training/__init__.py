"""What all pages that train a model share: options, edits and readings. Each page brings its own run."""
