from wares.models.goods import Good

__all__ = ["Good"]
