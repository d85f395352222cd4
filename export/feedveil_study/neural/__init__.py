"""What papers 002 and 003 share: their cleaning, word vectors and the training of networks."""
