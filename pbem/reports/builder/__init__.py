"""What the order builder offers, as data. Its script knows these controls, and no rule."""
