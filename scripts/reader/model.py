"""The tagger's network. src-tauri/crates/language/src/tagger/network.rs runs the same one."""

import torch
from torch import Tensor, nn
from torch.nn import functional

from .corpus import ACTS, PARTS, STANCES
from .examples import Example

PROJECTED = 192
SPELT = 32
SPELLINGS = 12_000
HIDDEN = 128
OUTPUTS = [len(ACTS), len(PARTS), len(STANCES), 2]
DROPOUT = 0.25
# The tagger must still work when the text encoder does not.
WITHOUT_ENCODER = 0.08


class Tagger(nn.Module):  # type: ignore[misc]
    def __init__(self, example: Example) -> None:
        super().__init__()
        self.states = nn.Linear(example["states"].shape[-1], PROJECTED, bias=False)
        self.flags = nn.Linear(example["flags"].shape[-1], PROJECTED)
        self.spellings = nn.Embedding(SPELLINGS, SPELT)
        nn.init.normal_(self.spellings.weight, std=0.02)
        self.lstm = nn.LSTM(
            PROJECTED + SPELT, HIDDEN, 2, batch_first=True, dropout=DROPOUT, bidirectional=True
        )
        self.output = nn.Linear(2 * HIDDEN, sum(OUTPUTS))

    def forward(self, batch: Example) -> list[Tensor]:
        """The scores of acts, parts and stances, and of beginning a clause and a span."""
        states = batch["states"].float()
        messages, _, width = states.shape
        states = states * self._dropped(torch.ones(messages, 1, width), 0.2)
        encoded = self.states(states)
        if self.training:
            encoded = encoded * (torch.rand(messages, 1, 1) > WITHOUT_ENCODER)
        projected = functional.relu(
            encoded + self.flags(self._dropped(batch["flags"].float(), 0.1))
        )
        kept = self._dropped(torch.ones(*batch["spellings"].shape, 1), 0.35)
        spelt = (self.spellings(batch["spellings"]) * kept).sum(2)
        read, _ = self.lstm(torch.cat([self._dropped(projected, 0.15), spelt], -1))
        return list(self.output(self._dropped(read, DROPOUT)).split(OUTPUTS, -1))

    def _dropped(self, values: Tensor, share: float) -> Tensor:
        return functional.dropout(values, share, self.training)


def loss(scores: list[Tensor], batch: Example) -> Tensor:
    """Summed over the words."""
    acts, parts, stances, begins = scores
    total = (_outside(acts, batch["acts"]) * batch["weights"]).sum()
    total += _outside(parts, batch["parts"]).sum()
    total += 2 * functional.cross_entropy(
        stances.flatten(0, 1), batch["stance"].flatten(), ignore_index=-1, reduction="sum"
    )
    known = batch["begins"] >= 0
    return total + functional.binary_cross_entropy_with_logits(
        begins[known], batch["begins"][known], reduction="sum"
    )


def _outside(scores: Tensor, allowed: Tensor) -> Tensor:
    """Minus the log of the probability that the label is one of those allowed."""
    logs = scores.log_softmax(-1)
    # A little smoothing keeps the probabilities usable as a measure of doubt.
    return -logs.masked_fill(~allowed, -1e4).logsumexp(-1) - 0.01 * logs.mean(-1)
