"""Ordinary goods, what each block sells, and buying and selling."""
