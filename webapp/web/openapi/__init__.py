"""The OpenAPI document, and the declarations that it is made from."""
