"""How agents play dungeons: what they see, and what they decide."""
