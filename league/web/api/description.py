from flask import Blueprint

blueprint = Blueprint("description", __name__)
