"""Which of the agent products' background writers a run covered."""

from collections.abc import Iterator

from memharm.agents.products import PRODUCTS
from memharm.results.table import Results


def writers_covered(results: Results) -> Iterator[str]:
    """One sentence, if a product was tested and its table says what wrote memory."""
    covered, missed = [], []
    for name, product in PRODUCTS.items():
        ways = results.only("agent", name).distinct("saved_by")
        if not any(ways):
            continue
        if writer := product.saved_by.partition("+")[2]:
            if product.saved_by in ways:
                is_partly = "tool" in ways
                covered.append(f"{name}'s {writer}{' (in some episodes)' if is_partly else ''}")
            else:
                missed.append(f"{name}'s {writer} (this run saved by tool alone)")
        missed.append(f"{name}'s {product.out_of_reach}")
    if missed:
        yield (
            f"Background writers of memory that were covered: {', '.join(covered) or 'none'}; "
            f"not covered: {', '.join(missed)}."
        )
