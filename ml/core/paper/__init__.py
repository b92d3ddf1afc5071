"""The systems of Qi et al. (2022) as published, which run the encoder once for every pair of events."""

SYSTEMS = {
    "subevent-graph": "Subevent graph",
    "sc": "SC",
    "prl": "PRL",
    "contextrl-pair": "ContextRL, pair form",
}
