### Pieces that several areas use.
###
### Sessions on record hold messages of this file as data. Their ids, the names of their arguments and the keys of
### their variants are a stored format: reword a message freely, but do not rename or remove it.

common-comma = 、
common-semicolon = ；
common-or = {" 或 "}
common-and = {" 和 "}
common-none = 无
common-kept = { $chinese }
