"""The studies behind the manual's figures. Run one from the checkout: python -m tests.studies.NAME"""
