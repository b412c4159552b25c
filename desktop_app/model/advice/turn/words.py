"""Plans and fights as sentences and tables, for the commands and the window alike."""

from desktop_app.model.advice.turn.melee import Melee, Trade
from desktop_app.model.advice.turn.planner import Branch, Move, TurnPlan
from desktop_app.model.advice.turn.problem import Order
from desktop_app.model.advice.turn.question import TurnQuestion
from desktop_app.model.advice.turn.setup import TurnGoal
from desktop_app.model.basics.table import Cell, Column, Table, chance_cell
from desktop_app.model.basics.wording import counted, fixed, percent, signed

MEASURES: dict[TurnGoal, str] = {
    "destroyed": "Points of units destroyed",
    "slain": "Points of models slain",
    "all": "Chance to destroy them all",
}


def figure(goal: TurnGoal, value: float) -> str:
    return percent(value) if goal == "all" else f"{fixed(value, 1)} points"


def order_text(question: TurnQuestion, order: Order) -> str:
    attacker = question.attackers[order.attacker]
    text = f"{question.attacker_name(order.attacker)} → {question.target_name(order.target)}"
    if attacker.is_melee:
        text += " (fight)" if attacker.charge is None else f" (charge, {attacker.charge}+)"
    return text if order.stratagem is None else f"{text}, with {stratagem_text(question, order.stratagem)}"


def stratagem_text(question: TurnQuestion, position: int) -> str:
    stratagem = question.stratagems[position]
    return f"{stratagem.name} ({stratagem.cost} CP)"


def move_lines(question: TurnQuestion, move: Move) -> list[str]:
    orders = (move.shot,) if move.shot else move.charges
    return [order_text(question, each) for each in orders] or ["Nothing more can add to the result"]


def move_text(question: TurnQuestion, move: Move) -> str:
    return "; ".join(move_lines(question, move))


def branch_text(branch: Branch) -> str:
    if branch.destroys:
        return "Destroyed"
    return counted(branch.most, "wound") if branch.least == branch.most else f"{branch.least}-{branch.most} wounds"


def proof(plan: TurnPlan) -> str:
    """How good the plan is known to be."""
    if plan.bound is None or plan.bound <= plan.best * (1 + 1e-9):
        return "No plan does better."
    return f"This is the best plan found, and none can beat {figure(plan.question.goal, plan.bound)}."


def gain(plan: TurnPlan) -> str:
    """What adapting adds."""
    goal, more = plan.question.goal, plan.best - plan.declared
    rival = "the best fixed plan" + ("" if plan.declared_is_best else " found")
    if more <= 1e-9 * plan.best:
        return f"Adapting to the dice gains nothing over {rival}."
    amount = f"{more * 100:.1f} percentage points" if goal == "all" else figure(goal, more)
    return f"Adapting to the dice gains {amount} over {rival}."


def branches_table(plan: TurnPlan) -> Table:
    question = plan.question
    columns = (Column("If it loses", numeric=False), Column("Chance"), Column("Then", numeric=False), Column("Worth"))
    rows = [
        [
            Cell(branch_text(each)),
            chance_cell(each.chance),
            Cell(move_text(question, each.move)),
            Cell(figure(question.goal, each.value), each.value),
        ]
        for each in plan.branches
    ]
    return Table(columns, rows, "What follows")


def fates_table(plan: TurnPlan) -> Table:
    columns = (
        Column("Target", numeric=False),
        *map(Column, ("Destroyed", "With a fixed plan", "Mean damage", "Mean slain")),
    )
    rows = [
        [
            Cell(plan.question.target_name(at)),
            chance_cell(fate.destroyed),
            chance_cell(declared.destroyed),
            _mean(fate.mean_damage),
            _mean(fate.mean_slain),
        ]
        for at, (fate, declared) in enumerate(zip(plan.fates, plan.declared_fates, strict=True))
    ]
    return Table(columns, rows, "Targets")


def plan_table(plan: TurnPlan) -> Table:
    """The whole plan, to copy or save."""
    question, worth = plan.question, Cell(figure(plan.question.goal, plan.best), plan.best)
    columns = (Column("When", numeric=False), Column("Chance"), Column("What", numeric=False), Column("Worth"))
    rows = [[Cell("Next"), Cell(""), Cell(move_text(question, plan.move)), worth], *branches_table(plan).rows]
    rows += (
        [Cell("In the end"), chance_cell(fate.destroyed), Cell(f"{question.target_name(at)} destroyed"), Cell("")]
        for at, fate in enumerate(plan.fates)
    )
    return Table(columns, rows, "Turn plan")


def losses_table(melee: Melee, trade: Trade) -> Table:
    columns = (Column("Side", numeric=False), *map(Column, ("Wounds lost", "Models lost", "Wiped out", "Points lost")))
    sides = ((melee.attacker.name or "Attacker", trade.attacker), (melee.defender.name or "Defender", trade.defender))
    rows = [
        [
            Cell(name),
            _mean(lost.damage.mean),
            _mean(lost.slain.mean),
            chance_cell(lost.destroyed),
            points_cell(lost.points),
        ]
        for name, lost in sides
    ]
    return Table(columns, rows, "Losses")


def trade_verdict(melee: Melee, trade: Trade) -> str:
    if trade.gain is None:
        return "Give both units their points to see the trade."
    if round(trade.gain, 1) == 0:
        return "On average the trade is even."
    winner = (melee.attacker.name or "the attacker") if trade.gain > 0 else (melee.defender.name or "the defender")
    return f"On average the trade favours {winner} by {fixed(abs(trade.gain), 1)} points."


def points_cell(points: float | None, *, as_gain: bool = False) -> Cell:
    return Cell("-") if points is None else Cell((signed if as_gain else fixed)(points, 1), points)


def _mean(value: float) -> Cell:
    return Cell(fixed(value), value)
