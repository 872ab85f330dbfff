"""The dialogs that look into a hold: Why, and all 32."""
