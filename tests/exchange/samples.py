"""Small files as other tools write them."""

import io
import json

from openpyxl import Workbook

from tests.exchange.files import zipped

TEXT = "🎉 De politie sloot de brug af.\nZij vierde het."
# As an ENCORE-like WebAnno project would export it. The emoji counts twice.
TSV = """#FORMAT=WebAnno TSV 3.2
#T_SP=webanno.custom.Filler|
#T_SP=webanno.custom.Event|Importance|Realis|Polarity|identifier|ROLE_webanno.custom.Event:EventAction_webanno.custom.ALink|webanno.custom.Filler|ROLE_webanno.custom.Event:HumanParticipant_webanno.custom.HLink|webanno.custom.Filler
#T_RL=webanno.custom.Coreference|Type|BT_webanno.custom.Filler


#Text=🎉 De politie sloot de brug af.
1-1	0-2	🎉	_	_	_	_	_	_	_	_	_	_	_
1-2	3-5	De	*[1]	MAIN[9]	Pos[9]	Negative[9]	http://kb.example/sluiting[9]	*;*[9]	1-4;1-7	part.nom[9]	1-2[1]	_	_
1-3	6-13	politie	*[1]	MAIN[9]	Pos[9]	Negative[9]	http://kb.example/sluiting[9]	*;*[9]	1-4;1-7	part.nom[9]	1-2[1]	_	_
1-4	14-19	sloot	*	MAIN[9]	Pos[9]	Negative[9]	http://kb.example/sluiting[9]	*;*[9]	1-4;1-7	part.nom[9]	1-2[1]	_	_
1-5	20-22	de	_	MAIN[9]	Pos[9]	Negative[9]	http://kb.example/sluiting[9]	*;*[9]	1-4;1-7	part.nom[9]	1-2[1]	_	_
1-6	23-27	brug	*	MAIN[9]	Pos[9]	Negative[9]	http://kb.example/sluiting[9]	*;*[9]	1-4;1-7	part.nom[9]	1-2[1]	_	_
1-7	28-30	af	*	MAIN[9]	Pos[9]	Negative[9]	http://kb.example/sluiting[9]	*;*[9]	1-4;1-7	part.nom[9]	1-2[1]	_	_
1-8	30-31	.	_	_	_	_	_	_	_	_	_	_	_

#Text=Zij vierde het.
2-1	32-35	Zij	*	bijzaak[8]	Negative[8]	*[8]	*[8]	*[8]	2-2	LOC[8]	2-1	identity	1-2[1_0]
2-2	36-42	vierde	*	bijzaak[8]	Negative[8]	*[8]	*[8]	*[8]	2-2	LOC[8]	2-1	_	_
2-3	43-46	het	_	_	_	_	_	_	_	_	_	_	_
2-4	46-47	.	_	_	_	_	_	_	_	_	_	_	_
"""  # noqa: E501
KNOWLEDGE = """@prefix rdfs: <http://www.w3.org/2000/01/rdf-schema#> .
<http://kb.example/storm> rdfs:label "Storm"@nl, "Gale"@en .
<http://kb.example/sluiting> rdfs:label "Sluiting" ; rdfs:subClassOf <http://kb.example/storm> .
<http://kb.example/herstel> rdfs:label "Herstel" .
"""


def project_files(files, *, users=(("noor", "FINISHED"), ("noor2", "IN_PROGRESS")), state="CURATION_FINISHED"):
    description = {
        "source_documents": [{"name": "brug.txt", "state": state}],
        "annotation_documents": [{"name": "brug.txt", "user": user, "state": state} for user, state in users],
    }
    return {"exportedproject123.json": json.dumps(description), "source/brug.txt": TEXT + "\n", **files}


def project(files, **states):
    inside = project_files(files, **states)
    return {"project.zip": zipped({f"download/{name}": content for name, content in inside.items()})}


def task(shift=0, **changes):
    def region(key, part, kind="labels", value=None, source="label"):
        place = {"start": TEXT.index(part) + shift, "end": TEXT.index(part) + len(part) + shift, "text": part}
        return {"id": key, "type": kind, "from_name": source, "to_name": "artikel", "value": place | {kind: [value]}}

    result = [
        region("e", "De politie sloot de brug af", "choices", "Negative", "realis"),
        region("e", "De politie sloot de brug af", value="Event"),
        *(region(part, part, value="Action") for part in ("sloot", "af")),
        *(region(part, part, value="PART.NOM") for part in ("De politie", "Zij")),
        {"type": "relation", "from_id": "De politie", "to_id": "e", "direction": "left"},
        {"type": "relation", "from_id": "Zij", "to_id": "De politie", "labels": ["coreference"]},
    ]
    annotations = [
        {"completed_by": {"email": "noor@example.org"}, "result": result},
        {"completed_by": 2, "result": [], "was_cancelled": True},
    ]
    data = {"kop": "Brug dicht", "artikel": TEXT}
    return {"a.json": json.dumps([{"id": 1, "annotations": annotations, "predictions": [{}], "data": data} | changes])}


def workbook(**sheets):
    book = Workbook()
    book.remove(book.active)
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        for row in rows:
            sheet.append(row)
    book.save(buffer := io.BytesIO())
    return buffer.getvalue()
