### Pieces that several areas use.

common-comma = {", "}
common-semicolon = {"; "}
# A text that an earlier release has stored in both languages.
common-kept = { $english }
