"""The baseline: refit scikit-learn on every move, predict on a grid, and send a Plotly contour."""

import numpy as np
import plotly.graph_objects as go
import streamlit as st
from sklearn.datasets import make_moons
from sklearn.ensemble import BaggingClassifier

noise = st.slider("Noise", 0.0, 1.0, 0.3, 0.05)
X, y = make_moons(300, noise=noise, random_state=0)
model = BaggingClassifier(n_estimators=200, random_state=0).fit(X, y)
across, up = (np.linspace(x.min(), x.max(), 200) for x in X.T)
grid = np.stack(np.meshgrid(across, up), axis=-1).reshape(-1, 2)
shares = model.predict_proba(grid)[:, 1].reshape(200, 200)
figure = go.Figure(go.Contour(x=across, y=up, z=shares), layout={"title": f"Noise {noise}"})
figure.add_scatter(x=X[:, 0], y=X[:, 1], mode="markers", marker_color=y)
st.plotly_chart(figure, key="contour")
