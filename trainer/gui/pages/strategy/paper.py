from trainer.gui.printing.paper import save_card

__all__ = ["save_card"]
