"""The pages that clerks and drivers open on their handsets."""

from flask import Flask, Response, request

from office.desk import replace_label, stock_report
from office.ledger import Ledger

app = Flask(__name__)


@app.post("/crates/<label>/reprint")
def reprint_page(label):
    return {"job": replace_label(Ledger(), label, request.form["printer"])}


@app.get("/bays/<int:bay>")
def bay_page(bay):
    report = stock_report(Ledger(), bay, request.args.get("sort"))
    return Response(report, mimetype="text/plain")
