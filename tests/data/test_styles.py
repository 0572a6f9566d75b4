import numpy as np
from sklearn.neighbors import KNeighborsClassifier

from digitpad.data import mnist, styles
from digitpad.data.augment import augmented
from digitpad.data.examples import concatenate
from digitpad.data.templates import TEMPLATES


def reader():
    train = mnist.train_part()[:10_000]
    return KNeighborsClassifier(3).fit(train.images, train.labels)


def test_one_for_every_five_with_all_digits_alike_and_by_seed():
    first = concatenate([*styles.pages(750, seed=3)])
    styles._page.cache_clear()
    assert np.bincount(first.labels).tolist() == [15] * 10
    assert np.array_equal(concatenate([*styles.pages(750, seed=3)]).images, first.images)
    assert not np.array_equal(concatenate([*styles.pages(750, seed=4)]).images, first.images)


def test_each_digits_templates_mostly_look_like_it_to_a_model_that_knows_only_mnist():
    rng, peer = np.random.default_rng(0), reader()
    for digit, templates in TEMPLATES.items():
        images = [styles.write(template, rng) for template in [*templates.values()] * 4]
        assert np.bincount(peer.predict(images)).argmax() == digit


def test_augmenting_changes_every_digit_and_keeps_most_readable(small):
    images = augmented(small.test.images, np.random.default_rng(0))
    assert (images != small.test.images).any(axis=1).all()
    assert np.array_equal(images, augmented(small.test.images, np.random.default_rng(0)))
    assert reader().score(images, small.test.labels) > 0.75
