# One target for each folder, lowest first.
