<?xml version="1.0"?>
<calls count="0"></calls>
