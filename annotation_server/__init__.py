import gc

# Records and rows are many small tuples without cycles. At the default of 700, looking for cycles among them takes a
# large part of an import or export.
gc.set_threshold(50_000, 20)
