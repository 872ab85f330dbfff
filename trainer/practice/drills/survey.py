from trainer.practice.drills.deal_losses import DealLosses as DealLosses
from trainer.practice.drills.deal_losses import deal_losses

survey_of = deal_losses
