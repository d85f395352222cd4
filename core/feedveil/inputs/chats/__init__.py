"""Chat exports. The formats are data in the contract, which extension/src/imports/ reads too."""
