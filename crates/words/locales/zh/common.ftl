common-comma = 、
common-semicolon = ；
common-kept = { $chinese }
