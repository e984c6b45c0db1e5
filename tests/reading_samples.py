"""A few labelled questions on an invented world, in HotpotQA's shape."""

CONTEXT = [
    ["Tide", ["Tide is a film.", " ", " Tide was directed by Ann Lee."]],
    ["Ann Lee", ["Ann Lee was born in Galway.", " She paints."]],
    ["Salt", ["Salt is a novel by Ruth Quill.", " It sold well."]],
    ["Ruth Quill", ["Ruth Quill writes.", " She lives in Port Averil."]],
]


def _row(key, question, answer, *facts):
    fields = {"question": question, "answer": answer, "supporting_facts": facts}
    return {"_id": key, **fields, "context": CONTEXT}


ROWS = [
    _row("a", "Where was the director of Tide born?", "Galway", ["Tide", 2], ["Ann Lee", 0]),
    _row("b", "Where does the author of Salt live?", "Port Averil", ["Salt", 0], ["Ruth Quill", 1]),
    _row("c", "Are Tide and Salt both films?", "no", ["Tide", 0], ["Salt", 0]),
]
