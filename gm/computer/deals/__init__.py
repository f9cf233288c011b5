"""Deals: what they say, whether they were kept, and what the computer makes of one."""
