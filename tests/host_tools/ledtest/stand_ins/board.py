"""Stands in for Blinka's pin names."""

D12 = "GPIO12"
D18 = "GPIO18"
