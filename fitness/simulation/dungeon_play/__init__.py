"""How agents play dungeons: what they see, what they decide, and the danger that they weigh."""
