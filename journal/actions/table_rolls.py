"""Rolling on a list or table, and telling the players what came up."""

from campaigns.log.action import EVERYONE, GM, Action
from campaigns.log.facts import Fact, Happened
from journal.models import TableRoll
from journal.queries.table_rolls import with_amounts, words_for_players, words_for_the_gm
from journal.text import amounts
from journal.text.table_odds import Reading
from rulebook.errors import RuleError
from rulebook.random_tables import Pick, RandomTable
from rulebook.working import Sum, Term


def roll(action: Action, key: str, name: str, reading: Reading, typed: int | None = None) -> TableRoll:
    pick = reading.table.pick(action.die, typed)
    result = reading.results[pick.row]
    throws = [pool.throw(action.die) for cell in result for _, pool in amounts.dice_in(cell.text)]
    rolled = TableRoll.objects.create(
        campaign=action.campaign,
        table_key=key,
        day=action.today,
        row=pick.row,
        total=pick.total,
        amounts=" ".join(str(throw.total) for throw in throws),
    )
    working = [_working(reading.table, pick)]
    working += [Sum("In the result", (Term(str(throw), throw.total),)) for throw in throws]
    words = words_for_the_gm(action, with_amounts(result, rolled, with_dice=False)) or f"row {pick.row + 1}"
    action.tell("roll", f"{pick.total} on {reading.table.dice} for {name}: {words}", GM, working=working)
    return rolled


def _working(table: RandomTable, pick: Pick) -> Sum:
    terms = [Term(str(pick.throw), pick.throw.total)]
    if table.dice.bonus:
        terms.append(Term("bonus", table.dice.bonus))
    return Sum(f"Row {pick.row + 1} of {len(table.rows)}", tuple(terms))


def tell(action: Action, key: str, roll_id: int, reading: Reading, is_whole: bool) -> None:
    """The result alone: not the dice, the table's name or where it is written."""
    rolls = TableRoll.objects.filter(campaign=action.campaign, table_key=key, row__lt=len(reading.results))
    rolled = rolls.filter(pk=roll_id).first()
    if not rolled:
        raise RuleError("That roll was undone. Roll again.")
    if rolled.is_told:
        raise RuleError("The players have been told that already.")
    result = with_amounts(reading.results[rolled.row], rolled, with_dice=False)
    words = words_for_players(action, result, is_whole)
    if not words:
        raise RuleError("That result has no words that players may read.")
    rolled.is_told = True
    rolled.save(update_fields=["is_told"])
    action.mark_as_reveal()
    action.tell("roll", words, EVERYONE, facts=[Fact(Happened.HEARD, words=words)])
