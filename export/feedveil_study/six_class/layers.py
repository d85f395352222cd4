"""The layers that paper 002 puts after every embedding."""

import torch
from torch import nn
from torch.nn import functional


class CnnBiLstm(nn.Module):
    """The paper gives every size but the LSTM's."""

    def __init__(self, vector_size: int, classes: int) -> None:
        super().__init__()
        self.lstm = nn.LSTM(vector_size, 64, batch_first=True, bidirectional=True)
        # Padded, since most tweets have fewer words left than the kernel is wide.
        self.convolution = nn.Conv1d(128, 32, kernel_size=8, padding=4)
        self.dense = nn.Sequential(
            nn.Linear(32, 128), nn.ReLU(), nn.Dropout(0.2), nn.Linear(128, classes)
        )

    def forward(self, vectors: torch.Tensor) -> torch.Tensor:
        states = self.lstm(vectors)[0].transpose(1, 2)
        return self.dense(functional.relu(self.convolution(states)).amax(2))
