"""The ENCORE guidelines as rules over dependency trees. They label the treebanks, and advise the heads."""
