"""Abbreviations in lower case, without their last full stop."""

from corpus.dutch import word_set

# Something always follows these, so their full stop ends no sentence.
LEADING = word_set("""
    dhr mevr mw mej mr mrs ms dr drs dra ir ing prof ds mgr jhr jkvr bc lic st kapt lt kol sgt maj adj burg weth
    bijv bijz ca cf cfr vgl resp incl excl zgn zg ong plm nl vnl evt ev vs ipv ivm mbt tov dwz oa ttz gem afd
    o.a o.m d.w.z m.a.w i.p.v i.v.m m.b.t m.b.v t.o.v t.a.v t.g.v t.h.v t.w.v n.a.v a.d.h.v d.m.v o.l.v i.s.m
    m.u.v m.i.v o.b.v i.h.k.v c.q d.d m.n t.w t.t.z v.l.n.r z.k.h h.k.h z.m h.m z.g.a.n
    e.g i.e messrs rev gov sen rep capt col cmdr supt mt ft approx
""")

# These can also end a sentence: the next word decides.
TRAILING = word_set("""
    enz etc jl bv nv jr sr co inc ltd corp bros dept univ mln mld mrd mio blz pag nr nrs hfst hst fig tel
    feb febr mrt apr jun jul aug sep sept okt oct nov dec chr str ed eds red vert afb geb overl gen
""")

# Ordinary words as well, and abbreviations only before a number.
BEFORE_NUMBER = word_set("art max min jan no vol par p pp ma di wo do vr za zo fl fr")

# Something follows these if they are written just so: "de Kon. Marechaussee", but "zo goed als hij kon."
IN_NAMES = word_set("Kon Pr Prs Gebr gebr Fa")
