"""The Way of the Earth (twerpg.blogspot.com), in the edition with stamina and poise."""
