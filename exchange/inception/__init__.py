"""A whole WebAnno or INCEpTION project, zipped or unpacked."""
