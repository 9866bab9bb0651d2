"""The depot's back office: labels, stock reports and the nightly jobs."""
