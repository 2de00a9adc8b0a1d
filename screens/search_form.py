"""What the search page is asked."""

from django import forms

LONGEST_QUERY = 200


class SearchForm(forms.Form):
    q = forms.Field(required=False)

    def clean_q(self) -> str:
        """Nothing is refused. No database takes a NUL, so those are dropped, and so is the end of a long query."""
        return str(self.cleaned_data["q"] or "").replace("\0", "")[:LONGEST_QUERY]
