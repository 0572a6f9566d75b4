"""The choice of what to learn from."""

from digitpad.data import mnist
from digitpad.data.training_data import TrainingData
from digitpad.gui.widgets.choices import Picker
from digitpad.gui.widgets.listening import listen
from digitpad.state.datasets import Datasets


class DataPicker(Picker):
    def __init__(self, datasets: Datasets) -> None:
        super().__init__("Data", "The dataset to train on. Add your own in the Data tab.")
        self._datasets = datasets
        self.picked.connect(lambda choice: datasets.choose(training=choice[0], is_mixed=choice[1]))
        listen(self, datasets.changed, self._offer_sets)
        self._offer_sets()

    def _offer_sets(self) -> None:
        datasets, options = self._datasets, {(mnist.KEY, False): mnist.NAME}
        for own in datasets.own:
            for is_mixed in (False, True) if own.classes.are_digits else (False,):
                options[own.key, is_mixed] = TrainingData(own, is_mixed).name
        self.offer(options, (datasets.choices.training, datasets.training_data.is_mixed))
