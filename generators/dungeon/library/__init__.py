"""The rooms that dungeons are made of: read from files, checked, widened and turned."""
