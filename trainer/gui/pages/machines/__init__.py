"""Machines: what each pays, its meters, and what to bring."""
