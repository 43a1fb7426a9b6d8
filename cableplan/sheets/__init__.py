"""The spreadsheets that people already have, read as tables: .xlsx, .xls, .ods or CSV.

Every reader raises InputError with the cell at fault, and `rows.place_of` gives the cell of a row that it has read.
"""
