"""What joins widgets to the scene: the store, the player, panels and bound controls."""
