from wares.models.goods import Good
from wares.models.stalls import Article, BlockWare, KindWare, PurchaseRequest

__all__ = ["Article", "BlockWare", "Good", "KindWare", "PurchaseRequest"]
