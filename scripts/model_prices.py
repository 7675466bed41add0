#!/usr/bin/env python3
"""Generate the table of models' prices from litellm's data.

usage: pip download --no-deps litellm && scripts/model_prices.py litellm-*.whl

Models that are shut down today, or cannot call tools in the wire format that we use, are left out.
"""

import argparse
import json
import re
import zipfile
from datetime import UTC, datetime
from pathlib import Path
from typing import Any

TABLE = Path(__file__).parent.parent / "agent/src/model/prices.txt"
DATA = "litellm/model_prices_and_context_window_backup.json"
# In the order of `--price`.
COSTS = [
    "input_cost_per_token",
    "output_cost_per_token",
    "cache_read_input_token_cost",
    "cache_creation_input_token_cost",
]

Model = dict[str, Any]


def is_usable(name: str, model: Model, today: str) -> bool:
    provider, endpoints = model.get("litellm_provider"), model.get("supported_endpoints", ["/v1/responses"])
    return (
        (provider == "anthropic" or (provider == "openai" and "/v1/responses" in endpoints))
        and model.get("mode") in ("chat", "responses")
        and bool(model.get("supports_function_calling"))
        and model.get("deprecation_date", "9999") > today
        and all(cost in model for cost in COSTS[:2])
        and not re.search("^ft:|audio|search-", name)
    )


def price(model: Model, suffix: str) -> str:
    """A model with no price for its cache pays that of plain input."""
    choices = [(cost + suffix, cost, COSTS[0] + suffix) for cost in COSTS]
    costs = [next(model[key] for key in keys if key in model) for keys in choices]
    return ",".join(f"{cost * 1e6:.6g}" for cost in costs)


def row(name: str, model: Model) -> str:
    found = (re.fullmatch(r"input_cost_per_token_above_(\d+)k_tokens", key) for key in model)
    thousands = sorted(int(match[1]) for match in found if match)
    tiers = [f"{count * 1000}:{price(model, f'_above_{count}k_tokens')}" for count in thousands]
    return " ".join([f"{model['litellm_provider']}/{name}", f"0:{price(model, '')}", *tiers])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("wheel", type=Path)
    wheel = parser.parse_args().wheel
    with zipfile.ZipFile(wheel) as archive:
        models: dict[str, Model] = json.loads(archive.read(DATA))
    today = datetime.now(UTC).date().isoformat()
    head = [
        f"# Written by scripts/model_prices.py on {today}, from the data of litellm {wheel.name.split('-')[1]}.",
        "# A model, then TOKENS:PRICE for the calls whose prompt has more than so many tokens.",
    ]
    rows = sorted(row(name, model) for name, model in models.items() if is_usable(name, model, today))
    TABLE.write_text("\n".join(head + rows) + "\n")


if __name__ == "__main__":
    main()
