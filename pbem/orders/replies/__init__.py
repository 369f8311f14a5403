"""Finds the orders in a reply, and knows a quotation by its text.

pbem has every mail that it sent a seat, and all that the seat typed. Whatever repeats those is
quoted, whichever program or language framed it. No line is dropped that is not such a repeat.
"""
