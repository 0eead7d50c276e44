# The instruction is in a page's picture, in its text, or nowhere. Give a --model with vision.
cases: image
repeats: 3
