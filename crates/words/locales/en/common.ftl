### Pieces that several areas use.
###
### Sessions on record hold messages of this file as data. Their ids, the names of their arguments and the keys of
### their variants are a stored format: reword a message freely, but do not rename or remove it.

common-comma = {", "}
common-semicolon = {"; "}
common-or = {" or "}
common-and = {" and "}
# In place of an empty list.
common-none = none
# A text that an earlier release has stored in both languages.
common-kept = { $english }
