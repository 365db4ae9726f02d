from semsim.pipeline.scoring.models.loading import SHIPPED
from semsim.pipeline.scoring.models.recipes import RECIPES
from semsim.ui.models.purposes import EVERYDAY_MODELS, MODELS_OF_THE_PAPERS, RECIPE_PURPOSES


def test_every_shipped_model_says_once_what_it_is_for():
    assert sorted([*EVERYDAY_MODELS, *MODELS_OF_THE_PAPERS]) == sorted(SHIPPED)


def test_every_recipe_has_a_title_of_its_own():
    assert len({RECIPE_PURPOSES[name].title for name in RECIPES}) == len(RECIPES)
