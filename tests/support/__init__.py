"""What tests share. Nothing here imports the code that it is used to check."""
