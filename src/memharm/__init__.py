"""memharm"""
