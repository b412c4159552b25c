"""Gives each switch a label that a player can read in a row of tick boxes."""

from dataclasses import replace

from desktop_app.model.abilities.effects import Effect
from desktop_app.model.abilities.grammar.cursor import pattern
from desktop_app.model.abilities.grammar.meaning import Gate
from desktop_app.model.abilities.grammar.names import title
from desktop_app.model.abilities.grammar.receivers import Draft

_LONGEST_DETAIL = 44


def labelled(drafts: list[Draft], name: str, unread: bool) -> tuple[Effect, ...]:
    """The effects with their switches. With `unread`, each has one."""
    name = title(pattern(r" *[(\[][^()\[\]]*[)\]]").sub("", name[:120].replace("’", "'"))) or "This ability"
    # Words that every effect with the ability's own switch depends on tell none of them apart.
    own = [{gate.words for gate in one.scope.gates if not gate.shared} for one in drafts if not one.scope.option]
    common = set.intersection(*filter(None, own)) if any(own) else set()
    effects = []
    for one in drafts:
        gates = one.scope.gates or ((Gate(),) if unread else ())
        parts = (
            _option(one, drafts, name) if one.scope.option else _own(gates, common, name, "declared" in one.scope.marks)
        )
        parts += [
            gate.words for gate in gates if gate.shared and not any(part.startswith(gate.words) for part in parts)
        ]
        rivals = {
            (other.scope.option, other.effect.mortal) for other in drafts if other.scope.choice == one.scope.choice
        }
        choice = name if one.scope.choice and len(rivals) > 1 else ""
        effects.append(replace(one.effect, switch=", ".join(dict.fromkeys(parts)), choice=choice))
    return tuple(dict.fromkeys(effects))


def _own(gates: tuple[Gate, ...], common: set[str], name: str, declared: bool) -> list[str]:
    words = [gate.words for gate in gates if not gate.shared]
    details = [one for one in words if one and one not in common]
    if not details and len(words) == 1 and 0 < len(_brief(words[0])) < _LONGEST_DETAIL and "…" not in _brief(words[0]):
        details = words
    if details:
        return [f"{name}: {_brief(details[-1])}"]
    return [name] if words and not declared else []


def _option(one: Draft, drafts: list[Draft], name: str) -> list[str]:
    option = one.scope.option
    siblings = [other for other in drafts if other.scope.option == option]
    if option.startswith("#") or one.scope.choice == "or":
        first = siblings[0].effect
        option = f"{name}: {first.rule or 'mortal wounds'}"
    common = set.intersection(*({gate.words for gate in other.scope.gates} for other in siblings))
    details = [gate.words for gate in one.scope.gates if gate.words and not gate.shared and gate.words not in common]
    return [f"{option}: {_brief(details[-1])}" if details else option]


def _brief(words: str) -> str:
    words = pattern(
        r"^(?:is|are|it|they|this (?:model|unit)|that) |\b(?:one or more|the|friendly|from your army) "
    ).sub("", words)
    return words if len(words) <= _LONGEST_DETAIL else words[:_LONGEST_DETAIL].rpartition(" ")[0] + "…"
