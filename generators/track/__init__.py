"""Track genotypes, after Loiacono, Cardamone and Lanzi."""
