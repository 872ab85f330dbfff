"""Small tools that teach expected value. They know nothing of video poker."""
