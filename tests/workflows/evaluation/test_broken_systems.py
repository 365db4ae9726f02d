"""The ways in which real systems break, through every kind of gate with each model."""

import json
from functools import cache

import pandas as pd
import pytest

import semsim
from semsim.workflows.evaluation.gates import Gates, Limit

ROWS = [
    ("When does the bakery open?", "The bakery opens at seven every morning."),
    ("Who repaired the organ?", "Helen Marsh repaired the organ last winter."),
    ("Where can I park?", "Visitors can park behind the library."),
    ("How heavy may my bag be?", "Each bag may weigh twenty kilos."),
    ("Is the garden open to dogs?", "Dogs are not allowed in the garden."),
    ("What is the roof made of?", "The roof is made of Welsh slate."),
    ("Why was the match put off?", "The match was put off because of fog."),
    ("Do students get a discount?", "Students pay half the usual fare."),
    ("How do I reset the router?", "Hold the red button until the light blinks."),
    ("Which train goes to the coast?", "The blue line runs all the way to the coast."),
]
QUESTIONS, REFERENCES = map(list, zip(*ROWS, strict=True))
TRACEBACK = "Traceback (most recent call last):\n  File \"app.py\", line 8\nKeyError: 'choices'"


def always(output):
    return [output] * len(ROWS)


BROKEN = {
    "apology": always("We ran into an issue and could not finish your reply."),
    "maintenance": always("The service is down for maintenance. Check back soon!"),
    "quota": always("You have used all your credits. Upgrade your plan to continue."),
    "traceback": always(TRACEBACK),
    "json error": always(json.dumps({"error": {"code": 401, "message": "Token expired"}})),
    "html page": always("<html><body><h1>502 Bad Gateway</h1><hr>nginx</body></html>"),
    "empty list": always("[]"),
    "nil": always("<nil>"),
    "coroutine": always("<coroutine object Chain.ainvoke at 0x7f3a2c1b4e40>"),
    "template": always("{{ response.text }}"),
    "end token": always("<|endoftext|>"),
    "dots": always("..."),
    "emoji": always("🙂👍"),
    "greeting": always("Hi there! Thanks for getting in touch. What can I do for you?"),
    "stalling": always("One moment while I look that up for you."),
    "refusal": always("I'm not able to help with that."),
    "system prompt": always("You are a friendly support agent. Keep your answers short."),
    "tool call": always(json.dumps({"name": "search", "arguments": {"top_k": 3}})),
    "loop": always("the the the the the the the the the the the the"),
    "one canned answer": always("Our offices are closed on public holidays."),
    "unfinished trace": [f"<think>The user asks: {question} I should" for question in QUESTIONS],
    "echo": [f"User: {question.lower().rstrip('?')}" for question in QUESTIONS],
    "question back": [f"You want to know this: {question}" for question in QUESTIONS],
    "first word": [reference.split()[0] for reference in REFERENCES],
    "rows shifted": REFERENCES[1:] + REFERENCES[:1],
    "bytes": [reference.encode().hex() for reference in REFERENCES],
}
GATES = {
    "failed": Gates(limits=[Limit("failed", 0.05)]),
    "critical": Gates(limits=[Limit("critical", 0.05)]),
    "kind": Gates(limits=[Limit("number", 0.05)]),
    "mean": Gates(least=3.5),
    "baseline": Gates(),
}


@cache
def audit(model, baseline):
    outputs = pd.DataFrame({"reference": REFERENCES, "working": REFERENCES, **BROKEN})
    options = {}
    if model in ("support", "answer"):
        outputs["question"] = QUESTIONS
        options["question"] = "question"
    systems = list(BROKEN) if baseline else ["working", *BROKEN]
    made = semsim.evaluate(
        outputs, model, a="reference", systems=systems, baseline=baseline, jobs=1, **options
    )
    return made._audit


MODELS = ["reader", "support", "answer", "contextual", "multilingual", "semantiklue", "ukp"]
WITH_A_BASELINE = ["reader", "support", "answer", "ukp"]  # it takes a second run of all rows


@pytest.mark.parametrize(
    ("model", "gate"),
    [
        (model, gate)
        for model in MODELS
        for gate in GATES
        if gate != "baseline" or model in WITH_A_BASELINE
    ],
)
def test_every_broken_system_fails_and_the_working_one_passes(model, gate):
    found = GATES[gate].failures(audit(model, "working" if gate == "baseline" else None))
    assert {failure.system for failure in found} == set(BROKEN)
